from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("seasons", "0011_floor"),
    ]

    operations = [
        migrations.AddField(
            model_name="competition",
            name="first_table",
            field=models.PositiveSmallIntegerField(default=1),
        ),
    ]
