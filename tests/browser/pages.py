"""What a reader does with the report's pages."""

from urllib.parse import urlencode

MARKUP = """</script><img src=x onerror=alert(1)><!-- "it's" &amp; {{7*7}}"""
SURE = "some_lab/deberta_v3_large_mnli_fever_anli_ling_wanli_seed_13_checkpoint_40000"
LABELS_ONLY = SURE.replace("40000", "80000")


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


def visit(page, report, pattern):
    """Open the one page whose name fits."""
    (path,) = report.glob(pattern)
    page.goto(path.as_uri())


def wording(page):
    """All that a page says, folded or in a tooltip, but for its SQL."""
    return page.evaluate(
        """() => {
            const main = document.querySelector("main").cloneNode(true);
            main.querySelectorAll("pre, [hidden], noscript").forEach(each => each.remove());
            const tips = [...main.querySelectorAll("[title], [aria-label]")];
            return [main.textContent, ...tips.map(e => e.title || e.ariaLabel)].join(" ").replace(/\\s+/g, " ");
        }"""
    )


def opened(page, report, links):
    """For each address of the explorer: how many pairs it lists, the first page's ids, its SQL."""
    explore(page, report)
    return page.evaluate(
        """links => links.map(link => {
            history.replaceState(null, "", link);
            dispatchEvent(new HashChangeEvent("hashchange"));
            const texts = (selector) => [...document.querySelectorAll(selector)].map(e => e.textContent);
            return [+texts("#count b")[0], texts("#pairs tbody a"), texts("#query pre")[0]];
        })""",
        links,
    )
