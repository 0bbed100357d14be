from lexicon.api.views import routes
from training.api import bulk, errands, imports, inflection, jobs, reports

resources = routes(
    {
        "inflect": inflection.Inflect,
        "paradigms": inflection.Paradigms,
        "bulk-accept": bulk.BulkAccept,
        "changes": errands.Changes,
        "releases": errands.Releases,
        "imports": imports.Imports,
        "reports": reports.Reports,
        "jobs": jobs.Jobs,
        "models": jobs.Models,
    }
)
