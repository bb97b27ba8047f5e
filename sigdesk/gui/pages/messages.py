"""Why a page has nothing to show."""

NO_CASE = (
    "No case is open. Choose one in the sidebar, create one, or drop a questioned signature to start a draft."
)
NO_ITEMS = "This case has no questioned items yet."
