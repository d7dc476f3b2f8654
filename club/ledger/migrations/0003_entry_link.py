from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0002_month_close_and_submissions"),
    ]

    operations = [
        migrations.CreateModel(
            name="EntryLink",
            fields=[
                ("token", models.CharField(max_length=40, primary_key=True, serialize=False)),
            ],
        ),
    ]
