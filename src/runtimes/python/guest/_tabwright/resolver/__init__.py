"""Chooses and unpacks a project's packages. It uses no JavaScript, so its tests run on CPython."""
