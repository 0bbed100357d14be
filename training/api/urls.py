from lexicon.api.views import routes
from training.api import bulk, errands, imports, inflection, jobs, own_cells, reports

resources = routes(
    {
        "inflect": inflection.Inflect,
        "paradigms": inflection.Paradigms,
        "form-suggestions": inflection.FormSuggestions,
        "own-cells": own_cells.OwnCells,
        "bulk-accept": bulk.BulkAccept,
        "changes": errands.Changes,
        "releases": errands.Releases,
        "imports": imports.Imports,
        "reports": reports.Reports,
        "jobs": jobs.Jobs,
        "models": jobs.Models,
    }
)
