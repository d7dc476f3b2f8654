from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("seasons", "0003_final_events_by_key"), ("seating", "0001_initial")]

    operations = [migrations.RenameModel("Season", "Competition")]
