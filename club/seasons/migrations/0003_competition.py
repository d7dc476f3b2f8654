from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("seasons", "0002_final_tables_by_name"), ("seating", "0001_initial")]

    operations = [migrations.RenameModel("Season", "Competition")]
