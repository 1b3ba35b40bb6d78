import pytest


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page from a file. Afterwards it must have raised no error and fetched only pages."""
    faults, file = [], tmp_path / "page.html"

    def open_page(html, **device):
        file.write_bytes(html.encode())
        page = browser.new_context(**device).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert not faults
