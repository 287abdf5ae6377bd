"""The course outside JupyterLab: the app's page template, and static HTML."""
