from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0005_grades"), ("members", "0014_roster")]

    operations = [
        migrations.AddField(
            "award",
            "group",
            models.ForeignKey("members.group", models.PROTECT, null=True, related_name="+"),
        )
    ]
