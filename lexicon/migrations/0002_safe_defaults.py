import django.db.models.deletion
import lexicon.models.fields
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('lexicon', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='batch',
            name='calibrated',
            field=models.BooleanField(default=True, help_text='Its confidences can be taken as chances.'),
        ),
        migrations.AddField(
            model_name='batch',
            name='corpora',
            field=models.JSONField(default=list, help_text='The ids of those that its proposals rest on.'),
        ),
        migrations.AddField(
            model_name='batch',
            name='refills',
            field=models.PositiveIntegerField(default=0, help_text='How often a table was worked out again.'),
        ),
        migrations.AddField(
            model_name='batch',
            name='shown',
            field=models.BooleanField(default=False, help_text='It is active, or has been.'),
        ),
        migrations.AddField(
            model_name='change',
            name='settings',
            field=models.JSONField(default=dict, help_text='Those of the language that it changed: [old, new].'),
        ),
        migrations.AddField(
            model_name='change',
            name='target',
            field=models.ForeignKey(help_text='The step that an undo took or brought back.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='lexicon.change'),
        ),
        migrations.AlterField(
            model_name='change',
            name='undone_in',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='lexicon.change'),
        ),
        migrations.AlterField(
            model_name='grammartype',
            name='listed',
            field=models.BooleanField(help_text='It came from a list of names, which may leave others out.'),
        ),
        migrations.CreateModel(
            name='GrammarRule',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', lexicon.models.fields.KeyField()),
                ('file', models.TextField()),
                ('listed', models.BooleanField(help_text='It came from a list of names, which may leave others out.')),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('language', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='grammar_rules', to='lexicon.language')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Reliance',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('change', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='reliances', to='lexicon.change')),
                ('earlier', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='lexicon.change')),
            ],
        ),
        migrations.CreateModel(
            name='UndoneRows',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('model', models.CharField(max_length=60)),
                ('count', models.PositiveIntegerField()),
                ('content', models.BinaryField(help_text='Compressed JSON: the names of the fields, and then the rows.')),
                ('change', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='undone_rows', to='lexicon.change')),
            ],
            options={
                'verbose_name_plural': 'undone rows',
            },
        ),
    ]
