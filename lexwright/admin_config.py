from django.contrib.admin.apps import SimpleAdminConfig


class WorkbenchConfig(SimpleAdminConfig):
    """Discovers nothing at start-up, so that commands do not pay for loading the pages."""

    default_site = "lexwright.admin_site.Workbench"
