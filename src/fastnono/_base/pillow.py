"""Pillow is an optional extra."""


def require_pillow() -> None:
    try:
        import PIL.Image  # noqa: F401
    except ImportError:
        raise ImportError(
            "Images need Pillow: run `pip install Pillow`, or install fastnono's extra `png`"
        ) from None
