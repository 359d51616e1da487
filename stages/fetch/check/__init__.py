"""Stage `check`: refuse before any work whatever the params and the files already show."""
