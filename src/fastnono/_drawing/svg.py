"""A sheet as SVG."""

from fastnono._base.markup import for_xml
from fastnono._drawing.page import CELL, Page
from fastnono._drawing.sheet import Sheet


def as_svg(sheet: Sheet, cell_size: int = CELL) -> str:
    page, scale = Page(sheet).drawn(), cell_size / CELL
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{round(scale * page.width)}" '
        f'height="{round(scale * page.height)}" '
        f'viewBox="0 0 {page.width} {page.height}" font-family="sans-serif" text-anchor="middle">'
    ]
    labels = [page.title, *page.labels] if page.title else page.labels
    if sheet.title:
        lines.append(f"<title>{for_xml(sheet.title)}</title>")
    lines += (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{color}"/>'
        for x, y, width, height, color in page.boxes
    )
    lines += (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:.3g}" fill="{color}">'
        f"{for_xml(text)}</text>"
        for x, y, text, size, color in labels
    )
    return "\n".join([*lines, "</svg>", ""])
