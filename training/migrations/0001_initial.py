import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('django_celery_beat', '0019_alter_periodictasks_options'),
        ('lexicon', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='JobFile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField()),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('language', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='lexicon.language')),
            ],
        ),
        migrations.CreateModel(
            name='JobFilePiece',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('content', models.BinaryField()),
                ('file', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pieces', to='training.jobfile')),
            ],
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('fill', 'Fill paradigms'), ('classify', 'Classify nouns'), ('audit', 'Audit forms'), ('preview', 'Preview an import'), ('import', 'Import'), ('accept', 'Accept in bulk'), ('undo', 'Undo'), ('release', 'Freeze a release'), ('replace', 'Find and replace'), ('check', 'Check against the grammar'), ('compare', 'Compare releases'), ('export', 'Prepare a download')], max_length=20)),
                ('arguments', models.JSONField(default=dict)),
                ('scheduled', models.BooleanField(default=False)),
                ('state', models.CharField(choices=[('queued', 'Queued'), ('running', 'Running'), ('done', 'Done'), ('skipped', 'Skipped'), ('failed', 'Failed'), ('cancelled', 'Cancelled')], db_index=True, default='queued', max_length=10)),
                ('attempt', models.PositiveSmallIntegerField(default=0)),
                ('message', models.TextField(blank=True, help_text='What it did, or why it did not, in plain words.')),
                ('result', models.JSONField(default=dict)),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('started', models.DateTimeField(null=True)),
                ('finished', models.DateTimeField(null=True)),
                ('language', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='jobs', to='lexicon.language')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='jobs', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(condition=models.Q(('kind__in', ['fill', 'classify', 'audit']), ('state__in', ['queued', 'running'])), fields=('language', 'kind'), name='one_run_at_once')],
            },
        ),
        migrations.CreateModel(
            name='ModelVersion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('fill', 'Fill paradigms'), ('classify', 'Classify nouns'), ('audit', 'Audit forms'), ('preview', 'Preview an import'), ('import', 'Import'), ('accept', 'Accept in bulk'), ('undo', 'Undo'), ('release', 'Freeze a release'), ('replace', 'Find and replace'), ('check', 'Check against the grammar'), ('compare', 'Compare releases'), ('export', 'Prepare a download')], max_length=20)),
                ('number', models.PositiveIntegerField()),
                ('method', models.CharField(max_length=20)),
                ('seed', models.BigIntegerField(default=0)),
                ('settings', models.JSONField(default=dict)),
                ('fingerprint', models.CharField(help_text='A digest of the training data.', max_length=64)),
                ('as_of', models.BigIntegerField(help_text='The last change that training saw.')),
                ('withheld', models.JSONField(default=list, help_text='What was kept from training, to compare versions.')),
                ('figures', models.JSONField(default=dict, help_text='Measured on held-out data.')),
                ('trial', models.TextField(blank=True, help_text='How it fared against the version that was active.')),
                ('weights', models.BinaryField()),
                ('pruned', models.BooleanField(default=False)),
                ('active', models.BooleanField(default=False)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('language', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='model_versions', to='lexicon.language')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('language', 'kind', 'number'), name='one_version_number'), models.UniqueConstraint(condition=models.Q(('active', True)), fields=('language', 'kind'), name='one_active_version')],
            },
        ),
        migrations.CreateModel(
            name='Schedule',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('fill', 'Fill paradigms'), ('classify', 'Classify nouns'), ('audit', 'Audit forms'), ('preview', 'Preview an import'), ('import', 'Import'), ('accept', 'Accept in bulk'), ('undo', 'Undo'), ('release', 'Freeze a release'), ('replace', 'Find and replace'), ('check', 'Check against the grammar'), ('compare', 'Compare releases'), ('export', 'Prepare a download')], max_length=20)),
                ('language', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='schedules', to='lexicon.language')),
                ('task', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='django_celery_beat.periodictask')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('language', 'kind'), name='one_schedule')],
            },
        ),
    ]
