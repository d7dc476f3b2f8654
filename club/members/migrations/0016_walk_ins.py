from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("members", "0015_withdrawn_and_sort_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="walked_in_on",
            field=models.DateField(null=True),
        ),
    ]
