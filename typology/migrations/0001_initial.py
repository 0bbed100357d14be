import django.db.models.deletion
import lexicon.models.fields
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('lexicon', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Corpus',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField()),
                ('digest', models.CharField(help_text='Of the words and tags, however the file was saved.', max_length=64)),
                ('sentences', models.PositiveIntegerField()),
                ('words', models.PositiveIntegerField()),
                ('nouns', models.PositiveIntegerField(help_text='How many of the words are common nouns.')),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('language', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='corpora', to='lexicon.language')),
            ],
            options={
                'verbose_name_plural': 'corpora',
            },
        ),
        migrations.CreateModel(
            name='CueRow',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField(default=0, editable=False)),
                ('name', models.CharField(max_length=100)),
                ('meaning', models.TextField(blank=True)),
                ('pattern', models.TextField()),
                ('weights', models.JSONField(default=dict)),
                ('preposition', models.CharField(blank=True, max_length=100)),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('language', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='cues', to='lexicon.language')),
            ],
            options={
                'verbose_name': 'cue',
                'ordering': ['position', 'id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='FeatureRow',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField(default=0, editable=False)),
                ('name', models.CharField(max_length=100)),
                ('meaning', models.TextField(blank=True)),
                ('preposition', models.BooleanField(default=False)),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('language', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='features', to='lexicon.language')),
            ],
            options={
                'verbose_name': 'feature',
                'ordering': ['position', 'id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Occurrences',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lemma', lexicon.models.fields.KeyField(help_text='In lower case.')),
                ('upos', models.TextField()),
                ('count', models.PositiveIntegerField()),
                ('passages', models.JSONField(help_text='The numbers of the passages that have it.')),
                ('corpus', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='occurrences', to='typology.corpus')),
            ],
            options={
                'verbose_name_plural': 'occurrences',
            },
        ),
        migrations.CreateModel(
            name='StoredPassage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('content', models.BinaryField()),
                ('corpus', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='passages', to='typology.corpus')),
            ],
        ),
        migrations.CreateModel(
            name='TypeRow',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField(default=0, editable=False)),
                ('name', models.CharField(max_length=100)),
                ('meaning', models.TextField(blank=True)),
                ('features', models.JSONField(default=list)),
                ('share', models.FloatField(default=1)),
                ('lacks', models.JSONField(default=list)),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('language', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='noun_types', to='lexicon.language')),
            ],
            options={
                'verbose_name': 'noun type',
                'ordering': ['position', 'id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='TypeSuggestion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lemma', lexicon.models.fields.KeyField()),
                ('type', models.TextField(help_text='The proposed type, which is always in the type table.')),
                ('confidence', models.FloatField()),
                ('frequency', models.PositiveIntegerField(help_text='How often the corpora have the noun.')),
                ('preposition', models.TextField(blank=True, help_text='The bound preposition, if the type takes one.')),
                ('prepositions', models.JSONField(help_text='Those that follow the noun, likeliest first.')),
                ('ranking', models.JSONField(help_text='The likeliest types, best first: [type, probability].')),
                ('features', models.JSONField(help_text="In the profile's order: [feature, probability of yes].")),
                ('evidence', models.JSONField(help_text='Reasons, weightiest first.')),
                ('batch', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.batch')),
                ('settled_in', models.ForeignKey(db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Contradiction',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lemma', lexicon.models.fields.KeyField()),
                ('type', models.TextField(help_text='The proposed type, which is always in the type table.')),
                ('confidence', models.FloatField()),
                ('frequency', models.PositiveIntegerField(help_text='How often the corpora have the noun.')),
                ('preposition', models.TextField(blank=True, help_text='The bound preposition, if the type takes one.')),
                ('prepositions', models.JSONField(help_text='Those that follow the noun, likeliest first.')),
                ('ranking', models.JSONField(help_text='The likeliest types, best first: [type, probability].')),
                ('features', models.JSONField(help_text="In the profile's order: [feature, probability of yes].")),
                ('evidence', models.JSONField(help_text='Reasons, weightiest first.')),
                ('feature', models.TextField()),
                ('finding', models.TextField(help_text='What the corpora show, as a sentence.')),
                ('batch', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.batch')),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='contradictions', to='lexicon.entry')),
                ('settled_in', models.ForeignKey(db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
            ],
            options={
                'abstract': False,
                'indexes': [models.Index(condition=models.Q(('settled_in__isnull', False)), fields=['settled_in'], name='contradiction_settled'), models.Index(condition=models.Q(('settled_in__isnull', True)), fields=['batch', 'confidence', 'id'], name='contradiction_by_confidence'), models.Index(condition=models.Q(('settled_in__isnull', True)), fields=['batch', 'frequency', 'id'], name='contradiction_by_frequency')],
            },
        ),
        migrations.AddConstraint(
            model_name='corpus',
            constraint=models.UniqueConstraint(fields=('language', 'digest'), name='one_corpus'),
        ),
        migrations.AddConstraint(
            model_name='cuerow',
            constraint=models.UniqueConstraint(fields=('language', 'name'), name='one_cuerow'),
        ),
        migrations.AddConstraint(
            model_name='featurerow',
            constraint=models.UniqueConstraint(fields=('language', 'name'), name='one_featurerow'),
        ),
        migrations.AddIndex(
            model_name='occurrences',
            index=models.Index(fields=['corpus', 'lemma'], name='typology_oc_corpus__0e0bea_idx'),
        ),
        migrations.AddConstraint(
            model_name='storedpassage',
            constraint=models.UniqueConstraint(fields=('corpus', 'number'), name='one_passage'),
        ),
        migrations.AddConstraint(
            model_name='typerow',
            constraint=models.UniqueConstraint(fields=('language', 'name'), name='one_typerow'),
        ),
        migrations.AddIndex(
            model_name='typesuggestion',
            index=models.Index(condition=models.Q(('settled_in__isnull', False)), fields=['settled_in'], name='typesuggestion_settled'),
        ),
        migrations.AddIndex(
            model_name='typesuggestion',
            index=models.Index(condition=models.Q(('settled_in__isnull', True)), fields=['batch', 'confidence', 'id'], name='typesuggestion_by_confidence'),
        ),
        migrations.AddIndex(
            model_name='typesuggestion',
            index=models.Index(condition=models.Q(('settled_in__isnull', True)), fields=['batch', 'frequency', 'id'], name='typesuggestion_by_frequency'),
        ),
        migrations.AddConstraint(
            model_name='typesuggestion',
            constraint=models.UniqueConstraint(fields=('lemma', 'batch'), name='one_type_suggestion'),
        ),
    ]
