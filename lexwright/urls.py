from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView

# Here and not at start-up, so that commands do not pay for loading the pages.
admin.autodiscover()

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/", admin.site.urls),
]
