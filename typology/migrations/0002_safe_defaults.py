import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('lexicon', '0002_safe_defaults'),
        ('typology', '0001_initial'),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='typesuggestion',
            name='one_type_suggestion',
        ),
        migrations.RemoveIndex(
            model_name='contradiction',
            name='contradiction_settled',
        ),
        migrations.RemoveIndex(
            model_name='typesuggestion',
            name='typesuggestion_settled',
        ),
        migrations.AddField(
            model_name='contradiction',
            name='basis',
            field=models.BigIntegerField(default=0, help_text="Sums up the noun's entries as the run saw them."),
        ),
        migrations.AddField(
            model_name='contradiction',
            name='carried_from',
            field=models.ForeignKey(db_constraint=False, db_index=False, help_text='The batch that made it, if an undo has brought it back after a later run.', null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.batch'),
        ),
        migrations.AddField(
            model_name='typesuggestion',
            name='carried_from',
            field=models.ForeignKey(db_constraint=False, db_index=False, help_text='The batch that made it, if an undo has brought it back after a later run.', null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.batch'),
        ),
        migrations.AlterField(
            model_name='contradiction',
            name='entry',
            field=models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='contradictions', to='lexicon.entry'),
        ),
        migrations.AlterField(
            model_name='occurrences',
            name='corpus',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='occurrences', to='typology.corpus'),
        ),
        migrations.AlterField(
            model_name='storedpassage',
            name='corpus',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='passages', to='typology.corpus'),
        ),
        migrations.AddIndex(
            model_name='typesuggestion',
            index=models.Index(fields=['lemma', 'batch'], name='by_noun'),
        ),
    ]
