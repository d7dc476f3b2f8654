from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("members", "0012_ended_years"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="has_tournaments",
            field=models.BooleanField(default=False),
        ),
    ]
