import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('lexicon', '0002_safe_defaults'),
        ('paradigms', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='CellClass',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField()),
                ('has', models.JSONField(editable=False, help_text='The ids of cells.')),
                ('lacks', models.JSONField(editable=False)),
            ],
            options={
                'verbose_name_plural': 'sets of cells',
            },
        ),
        migrations.CreateModel(
            name='ClassMember',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
            ],
            options={
                'verbose_name_plural': 'lexemes with their cells set',
            },
        ),
        migrations.CreateModel(
            name='LearnedCells',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('pos', models.CharField(blank=True, max_length=20)),
                ('content', models.JSONField()),
                ('open_groups', models.JSONField(default=list, help_text='A lexeme of each group that may lack cells.')),
            ],
        ),
        migrations.RemoveConstraint(
            model_name='formsuggestion',
            name='one_suggestion',
        ),
        migrations.RemoveIndex(
            model_name='doubt',
            name='doubt_settled',
        ),
        migrations.RemoveIndex(
            model_name='formsuggestion',
            name='formsuggestion_settled',
        ),
        migrations.AddField(
            model_name='doubt',
            name='basis',
            field=models.BigIntegerField(default=0, help_text='Sums up the lemma that it came from.'),
        ),
        migrations.AddField(
            model_name='doubt',
            name='carried_from',
            field=models.ForeignKey(db_constraint=False, db_index=False, help_text='The batch that made it, if an undo has brought it back after a later run.', null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.batch'),
        ),
        migrations.AddField(
            model_name='formsuggestion',
            name='basis',
            field=models.BigIntegerField(default=0, help_text='Sums up the lemma, class and forms that it came from.'),
        ),
        migrations.AddField(
            model_name='formsuggestion',
            name='carried_from',
            field=models.ForeignKey(db_constraint=False, db_index=False, help_text='The batch that made it, if an undo has brought it back after a later run.', null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.batch'),
        ),
        migrations.AlterField(
            model_name='doubt',
            name='cell',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='paradigms.cell'),
        ),
        migrations.AlterField(
            model_name='doubt',
            name='lexeme',
            field=models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='doubts', to='lexicon.lexeme'),
        ),
        migrations.AlterField(
            model_name='formsuggestion',
            name='cell',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='paradigms.cell'),
        ),
        migrations.AlterField(
            model_name='formsuggestion',
            name='confidence',
            field=models.FloatField(help_text='That the lexeme has the cell, and that this is its form.'),
        ),
        migrations.AlterField(
            model_name='formsuggestion',
            name='lexeme',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='form_suggestions', to='lexicon.lexeme'),
        ),
        migrations.AddIndex(
            model_name='formsuggestion',
            index=models.Index(fields=['lexeme', 'batch', 'cell'], name='by_lexeme'),
        ),
        migrations.AddField(
            model_name='cellclass',
            name='changed_in',
            field=models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change'),
        ),
        migrations.AddField(
            model_name='cellclass',
            name='created_in',
            field=models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change'),
        ),
        migrations.AddField(
            model_name='cellclass',
            name='language',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='cell_classes', to='lexicon.language'),
        ),
        migrations.AddField(
            model_name='classmember',
            name='cell_class',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='paradigms.cellclass'),
        ),
        migrations.AddField(
            model_name='classmember',
            name='changed_in',
            field=models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change'),
        ),
        migrations.AddField(
            model_name='classmember',
            name='created_in',
            field=models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change'),
        ),
        migrations.AddField(
            model_name='classmember',
            name='lexeme',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='lexicon.lexeme'),
        ),
        migrations.AddField(
            model_name='learnedcells',
            name='language',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='learned_cells', to='lexicon.language'),
        ),
    ]
