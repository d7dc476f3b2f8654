"""What the form of `imports/file_or_pasted.html` sends."""

from codecs import BOM_UTF8

from django.http import HttpRequest

from club.imports.files import MAX_FILE_BYTES


def file_or_pasted(request: HttpRequest) -> bytes:
    """Pasted cells get a byte order mark, so that their encoding is never in doubt."""
    upload = request.FILES.get("file") or request.FILES.get("pasted")
    data = upload.read(MAX_FILE_BYTES + 1) if upload else request.POST.get("pasted", "").encode()
    return data if "file" in request.FILES or not data else BOM_UTF8 + data
