"""The course on the web: the app's page template, the server's link to a kernel, and static HTML."""
