from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from lexicon.api import urls as lexicon_api
from paradigms.api import urls as paradigms_api
from training.api import urls as training_api
from typology import api as typology_api

of_language = [
    *lexicon_api.resources,
    *paradigms_api.resources,
    *typology_api.resources,
    *training_api.resources,
]

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/", admin.site.urls),
    path("api/v1/", include(lexicon_api.front)),
    path("api/v1/languages/<slug:language>/", include(of_language)),
    re_path("^api/", lexicon_api.nowhere),
]
