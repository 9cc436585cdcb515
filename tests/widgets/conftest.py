from tests.render.browsing import browser  # noqa: F401
