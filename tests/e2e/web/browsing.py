"""What the dashboard's tests look at."""

from playwright.sync_api import expect


def row(page, path):
    return page.get_by_role("treeitem", name=path, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def kept(served):
    return [file["path"] for file in served.request("GET", "/api/selection")[1]["files"]]


def copied(page):
    button(page, "Copy").or_(button(page, "Copied")).click()
    expect(button(page, "Copied")).to_be_enabled()
    return page.evaluate("navigator.clipboard.readText()")


def stop_following(page):
    """Leaves the page's polls unanswered, so that a test acts in the moment before it would notice a change."""
    with page.expect_request("**/api/context/revisions"):
        page.route("**/api/context/revisions", lambda _: None)
