"""The Django project: settings, routes, the command line, and one app for each job."""

VERSION = "0.1.0"
