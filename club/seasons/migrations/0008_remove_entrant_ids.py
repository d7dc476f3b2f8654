from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("seasons", "0007_copy_entrants")]

    operations = [migrations.RemoveField("competition", "entrant_ids")]
