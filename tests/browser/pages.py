"""What a reader does with the report's pages."""

from urllib.parse import urlencode

MARKUP = """</script><img src=x onerror=alert(1)><!-- "it's" &amp; {{7*7}}"""


def explore(page, report, **state):
    """Open the explorer at an address, and wait until it has followed."""
    page.goto(f"{(report / 'pairs.html').as_uri()}#{urlencode(state)}")
    page.evaluate("dispatchEvent(new HashChangeEvent('hashchange'))")


def listed(page):
    """The ids of the pairs on the explorer's page."""
    return page.locator("#pairs tbody a").all_text_contents()


def bars(page):
    """The steps of the score's waterfall, and its total."""
    page.wait_for_selector(".waterfall")
    *steps, total = page.evaluate(
        "[...document.querySelector('.waterfall').rows].map(row => +row.dataset.value)"
    )
    return steps, total
