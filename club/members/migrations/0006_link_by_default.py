from django.db import migrations, models

import club.members.models


class Migration(migrations.Migration):
    dependencies = [
        ("members", "0005_receipts"),
    ]

    operations = [
        migrations.AlterField(
            model_name="club",
            name="viewer_link",
            field=models.CharField(
                blank=True, default=club.members.models.new_viewer_link, max_length=32
            ),
        ),
        migrations.AlterField(
            model_name="club",
            name="viewing",
            field=models.CharField(
                choices=[
                    ("link", "Those who have the link"),
                    ("sign_in", "Only those who sign in"),
                    ("room", "Anyone in the room"),
                    ("public", "Anyone, even on the internet"),
                ],
                default="link",
                max_length=10,
            ),
        ),
    ]
