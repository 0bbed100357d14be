import django.db.models.deletion
import lexicon.models.fields
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Language',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.SlugField(help_text='Such as es or en-GB. It sets the alphabetical order.', max_length=40, unique=True)),
                ('name', models.CharField(max_length=100)),
                ('spaced_segments', models.BooleanField(default=False, help_text='Forms are written with a space between segments, as in transcriptions.')),
                ('opaque_lemmas', models.BooleanField(default=False, help_text='Lemmas are identifiers, not words.')),
            ],
            options={
                'ordering': ['name', 'code'],
            },
        ),
        migrations.CreateModel(
            name='ApiToken',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(help_text="What will use it, such as “the grammar's Makefile”.", max_length=100)),
                ('digest', models.CharField(editable=False, max_length=64, unique=True)),
                ('ending', models.CharField(editable=False, help_text="The secret's last characters.", max_length=4)),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='api_tokens', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name': 'API token',
            },
        ),
        migrations.CreateModel(
            name='Change',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('action', models.CharField(choices=[('import', 'Import'), ('edit', 'Edit'), ('review', 'Review'), ('bulk_accept', 'Bulk Accept'), ('profile', 'Profile'), ('undo', 'Undo')], max_length=20)),
                ('summary', models.TextField()),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('lexeme_id', models.BigIntegerField(db_index=True, null=True)),
                ('undone_in', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='undid', to='lexicon.change')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='changes', to=settings.AUTH_USER_MODEL)),
                ('language', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='changes', to='lexicon.language')),
            ],
        ),
        migrations.CreateModel(
            name='Batch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('forms', 'suggested forms'), ('types', 'suggested noun types'), ('doubts', 'unlikely forms'), ('contradictions', 'contradicted entries')], max_length=20)),
                ('model', models.CharField(help_text='The method and its version, such as “reader 3”.', max_length=60)),
                ('as_of', models.BigIntegerField(help_text='The last change that the run saw.')),
                ('active', models.BooleanField(default=False)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('language', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='batches', to='lexicon.language')),
            ],
        ),
        migrations.CreateModel(
            name='Lexeme',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lemma', lexicon.models.fields.KeyField()),
                ('pos', models.CharField(blank=True, max_length=20, verbose_name='part of speech')),
                ('homograph', models.PositiveIntegerField(default=1)),
                ('folded', lexicon.models.fields.KeyField(editable=False)),
                ('sort_key', lexicon.models.fields.KeyField(editable=False)),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('language', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='lexemes', to='lexicon.language')),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('origin', models.CharField(choices=[('imported', 'Imported'), ('typed', 'Typed'), ('accepted', 'Accepted'), ('bulk', 'Accepted in bulk')], editable=False, max_length=10)),
                ('identifier', models.TextField()),
                ('folded_identifier', lexicon.models.fields.KeyField(editable=False)),
                ('type', lexicon.models.fields.KeyField(help_text='The first parent type, in lower case.')),
                ('preposition', models.TextField(blank=True)),
                ('tdl', models.TextField(verbose_name='TDL')),
                ('before', models.TextField(default='\n', editable=False)),
                ('after', models.TextField(default='\n', editable=False)),
                ('position', models.BigIntegerField(default=0, editable=False)),
                ('batch', models.ForeignKey(db_constraint=False, db_index=False, editable=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.batch')),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('language', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='lexicon.language')),
                ('lexeme', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='lexicon.lexeme')),
            ],
            options={
                'verbose_name_plural': 'entries',
            },
        ),
        migrations.CreateModel(
            name='Decision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('subject', models.TextField(blank=True, help_text="The cell's key, the entry's identifier or the noun.")),
                ('proposed', models.TextField()),
                ('confidence', models.FloatField()),
                ('verdict', models.CharField(choices=[('accepted', 'Accepted'), ('corrected', 'Corrected'), ('rejected', 'Rejected')], max_length=10)),
                ('correction', models.TextField(blank=True)),
                ('batch', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='decisions', to='lexicon.batch')),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('lexeme', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='decisions', to='lexicon.lexeme')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Comment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('heading', models.TextField(blank=True, help_text='Of the column that it was imported from.')),
                ('text', models.TextField()),
                ('folded', models.TextField(editable=False)),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('lexeme', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='comments', to='lexicon.lexeme')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.PositiveSmallIntegerField(choices=[(1, 'Viewer'), (2, 'Lexicographer'), (3, 'Manager')], default=1)),
                ('language', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='lexicon.language')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Release',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(help_text='Letters, digits, dots, hyphens and underscores.', max_length=60)),
                ('notes', models.TextField(blank=True)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('entry_count', models.PositiveIntegerField()),
                ('language', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='releases', to='lexicon.language')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='releases', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='ReleaseFile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('format', models.CharField(max_length=30)),
                ('sha256', models.CharField(max_length=64)),
                ('size', models.PositiveBigIntegerField()),
                ('omissions', models.JSONField(default=list)),
                ('release', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='files', to='lexicon.release')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='ReleaseFilePiece',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('content', models.BinaryField()),
                ('file', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='pieces', to='lexicon.releasefile')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('model', models.CharField(max_length=60)),
                ('lexeme_id', models.BigIntegerField(db_index=True, null=True)),
                ('before', models.JSONField()),
                ('change', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='revisions', to='lexicon.change')),
                ('previous', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='overwrites', to='lexicon.change')),
            ],
        ),
        migrations.CreateModel(
            name='Template',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField(default=0)),
                ('name', models.TextField(blank=True)),
                ('types', models.JSONField(help_text='Type names, in which * stands for anything: ["n_*"]')),
                ('pos', models.CharField(blank=True, max_length=20, verbose_name='part of speech')),
                ('identifier', models.TextField(help_text='Such as ${lemma}_n$number')),
                ('body', models.TextField(help_text="TDL with $stem, $lemma, $predicate, $preposition or a rule's name.")),
                ('rules', models.JSONField(blank=True, default=dict)),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('language', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='templates', to='lexicon.language')),
            ],
            options={
                'verbose_name': 'entry template',
                'ordering': ['position', 'id'],
            },
        ),
        migrations.CreateModel(
            name='WordCount',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lemma', lexicon.models.fields.KeyField()),
                ('pos', models.CharField(max_length=20)),
                ('form', models.TextField()),
                ('features', models.TextField(blank=True, help_text='As in CoNLL-U: Gender=Fem|Number=Sing')),
                ('count', models.PositiveIntegerField()),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('language', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='lexicon.language')),
            ],
        ),
        migrations.CreateModel(
            name='GrammarType',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', lexicon.models.fields.KeyField()),
                ('file', models.TextField()),
                ('listed', models.BooleanField(help_text='It came from a list of names, which may leave out types of values.')),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('language', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='grammar_types', to='lexicon.language')),
            ],
            options={
                'indexes': [models.Index(fields=['language', 'name'], name='lexicon_gra_languag_dcd4b3_idx')],
            },
        ),
        migrations.CreateModel(
            name='Convention',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=30)),
                ('mapping', models.JSONField()),
                ('changed_in', models.ForeignKey(db_constraint=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('created_in', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='lexicon.change')),
                ('language', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='convention_rows', to='lexicon.language')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('language', 'name'), name='one_convention')],
            },
        ),
        migrations.AddIndex(
            model_name='change',
            index=models.Index(fields=['language', 'id'], name='lexicon_cha_languag_204b21_idx'),
        ),
        migrations.AddConstraint(
            model_name='batch',
            constraint=models.UniqueConstraint(condition=models.Q(('active', True)), fields=('language', 'kind'), name='one_active_batch'),
        ),
        migrations.AddIndex(
            model_name='lexeme',
            index=models.Index(fields=['language', 'folded'], name='lexicon_lex_languag_4a6460_idx'),
        ),
        migrations.AddIndex(
            model_name='lexeme',
            index=models.Index(fields=['language', 'sort_key', 'id', 'folded'], name='in_order'),
        ),
        migrations.AddIndex(
            model_name='lexeme',
            index=models.Index(fields=['language', 'pos', 'sort_key', 'id', 'folded'], name='in_order_by_pos'),
        ),
        migrations.AddConstraint(
            model_name='lexeme',
            constraint=models.UniqueConstraint(fields=('language', 'lemma', 'pos', 'homograph'), name='one_lexeme'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['language', 'type'], name='lexicon_ent_languag_73a8d4_idx'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['language', 'position', 'id', 'changed_in'], name='lexicon_ent_languag_548c86_idx'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('language', 'folded_identifier'), name='one_entry'),
        ),
        migrations.AddConstraint(
            model_name='membership',
            constraint=models.UniqueConstraint(fields=('user', 'language'), name='one_role_per_language'),
        ),
        migrations.AddConstraint(
            model_name='release',
            constraint=models.UniqueConstraint(fields=('language', 'name'), name='one_release'),
        ),
        migrations.AddConstraint(
            model_name='releasefile',
            constraint=models.UniqueConstraint(fields=('release', 'format'), name='one_release_file'),
        ),
        migrations.AddIndex(
            model_name='wordcount',
            index=models.Index(fields=['language', 'lemma'], name='lexicon_wor_languag_e7e2cf_idx'),
        ),
    ]
