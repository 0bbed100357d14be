from lexicon.api.views import routes
from paradigms.api import lookup, review, tables

resources = routes(
    {
        "cells": tables.Cells,
        "forms": lookup.Forms,
        "lookup": lookup.Lookup,
        "doubts": review.Doubts,
    }
)
