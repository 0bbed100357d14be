import django.db.models.deletion
import lexicon.models.fields
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def state_rows_per_lexeme(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """PostgreSQL's sample takes rows that lie together for far fewer lexemes than there are.

    It would then read the whole table for each few hundred lexemes of an export. This says twenty rows each.
    """
    if schema_editor.connection.vendor == 'postgresql':
        for table in ('paradigms_form', 'paradigms_formsuggestion', 'paradigms_wantedcell'):
            schema_editor.execute(f'ALTER TABLE {table} ALTER lexeme_id SET (n_distinct = -0.05)')


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('lexicon', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Cell',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('pos', models.CharField(blank=True, max_length=20, verbose_name='part of speech')),
                ('key', lexicon.models.fields.KeyField(help_text='The features in upper case, sorted, joined by semicolons.')),
                ('label', models.TextField(help_text='The features as they were first written.')),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('language', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='cells', to='lexicon.language')),
            ],
        ),
        migrations.CreateModel(
            name='Doubt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('expected', models.TextField(blank=True)),
                ('score', models.FloatField(help_text='Higher is less likely.')),
                ('frequency', models.PositiveIntegerField(default=0, help_text='How often the corpora have the lexeme.')),
                ('batch', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.batch')),
                ('cell', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='paradigms.cell')),
                ('lexeme', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='doubts', to='lexicon.lexeme')),
                ('settled_in', models.ForeignKey(db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Form',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('origin', models.CharField(choices=[('imported', 'Imported'), ('typed', 'Typed'), ('accepted', 'Accepted'), ('bulk', 'Accepted in bulk')], editable=False, max_length=10)),
                ('text', models.TextField(blank=True)),
                ('folded', lexicon.models.fields.KeyField(editable=False)),
                ('batch', models.ForeignKey(db_constraint=False, db_index=False, editable=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.batch')),
                ('cell', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='forms', to='paradigms.cell')),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('language', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='forms', to='lexicon.language')),
                ('lexeme', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='forms', to='lexicon.lexeme')),
            ],
        ),
        migrations.CreateModel(
            name='FormSuggestion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('confidence', models.FloatField()),
                ('candidates', models.JSONField(help_text='Up to three, best first: [form, confidence, corpus count, [[lexeme, its form], ...]].')),
                ('telling', models.BooleanField(help_text='Its answer would settle the most other cells of the lexeme.')),
                ('table_confidence', models.FloatField(help_text="The lowest confidence in the lexeme's table.")),
                ('frequency', models.PositiveIntegerField(help_text='How often the corpora have the lexeme.')),
                ('batch', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.batch')),
                ('cell', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='paradigms.cell')),
                ('lexeme', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='form_suggestions', to='lexicon.lexeme')),
                ('settled_in', models.ForeignKey(db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='WantedCell',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('cell', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='paradigms.cell')),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('lexeme', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='wanted_cells', to='lexicon.lexeme')),
            ],
        ),
        migrations.AddConstraint(
            model_name='cell',
            constraint=models.UniqueConstraint(fields=('language', 'pos', 'key'), name='one_cell'),
        ),
        migrations.AddIndex(
            model_name='doubt',
            index=models.Index(condition=models.Q(('settled_in__isnull', False)), fields=['settled_in'], name='doubt_settled'),
        ),
        migrations.AddIndex(
            model_name='doubt',
            index=models.Index(condition=models.Q(('settled_in__isnull', True)), fields=['batch', 'score', 'id', 'cell', 'frequency'], name='doubts_by_score'),
        ),
        migrations.AddIndex(
            model_name='doubt',
            index=models.Index(condition=models.Q(('settled_in__isnull', True)), fields=['batch', 'frequency', 'id', 'cell', 'score'], name='doubts_by_frequency'),
        ),
        migrations.AddIndex(
            model_name='form',
            index=models.Index(fields=['language', 'folded'], name='paradigms_f_languag_53dbf9_idx'),
        ),
        migrations.AddConstraint(
            model_name='form',
            constraint=models.UniqueConstraint(fields=('lexeme', 'cell', 'text'), name='one_form'),
        ),
        migrations.AddIndex(
            model_name='formsuggestion',
            index=models.Index(condition=models.Q(('settled_in__isnull', False)), fields=['settled_in'], name='formsuggestion_settled'),
        ),
        migrations.AddIndex(
            model_name='formsuggestion',
            index=models.Index(condition=models.Q(('settled_in__isnull', True)), fields=['batch', 'table_confidence', 'lexeme', 'cell', 'frequency'], name='by_table'),
        ),
        migrations.AddIndex(
            model_name='formsuggestion',
            index=models.Index(condition=models.Q(('settled_in__isnull', True)), fields=['batch', 'frequency', 'lexeme', 'cell', 'table_confidence'], name='by_frequency'),
        ),
        migrations.AddIndex(
            model_name='formsuggestion',
            index=models.Index(condition=models.Q(('settled_in__isnull', True)), fields=['batch', 'confidence', 'cell'], name='by_confidence'),
        ),
        migrations.AddConstraint(
            model_name='formsuggestion',
            constraint=models.UniqueConstraint(fields=('lexeme', 'batch', 'cell'), name='one_suggestion'),
        ),
        migrations.AddConstraint(
            model_name='wantedcell',
            constraint=models.UniqueConstraint(fields=('lexeme', 'cell'), name='one_wanted_cell'),
        ),
        migrations.RunPython(state_rows_per_lexeme, migrations.RunPython.noop),
    ]
