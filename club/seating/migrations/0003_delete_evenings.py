from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("seating", "0002_copy_rounds")]

    operations = [migrations.DeleteModel("DrawnRound"), migrations.DeleteModel("Evening")]
