def test_an_error_banner_is_as_tall_as_any_other(tab):
    tab.goto("/saves")
    tab.evaluate("document.querySelector('form[enctype]').submit()")
    banner = tab.locator(".messages .notice.error")
    height = banner.bounding_box()["height"]

    banner.evaluate("banner => banner.classList.replace('error', 'success')")

    assert tab.locator(".messages .notice").bounding_box()["height"] == height
