from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('training', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='modelversion',
            name='pinned',
            field=models.BooleanField(default=False, help_text='A manager went back to it, so nothing replaces it.'),
        ),
    ]
