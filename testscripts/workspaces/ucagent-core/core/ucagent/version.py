__version__ = "26.9.2.dev14"
