from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("members", "0016_walk_ins")]

    operations = [
        migrations.AddField(
            model_name="member",
            name="nickname_key",
            field=models.TextField(db_index=True, default=""),
        ),
    ]
