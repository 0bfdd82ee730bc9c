"""The text in a page that says atlaspack wrote it. Some editors and optimisers keep it."""

PNG_SIGNATURE = b"Software\0atlaspack"
WEBP_SIGNATURE = (
    b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    b'<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:CreatorTool="atlaspack"/>'
    b"</rdf:RDF></x:xmpmeta>"
)
_AFTER_HEADER = 41  # PNG's magic number, IHDR, and the length and type of the chunk that holds the text
PNG_SIGNATURE_END = _AFTER_HEADER + len(PNG_SIGNATURE) + 4  # with its CRC
_LAST_IDAT = b"\0\0\0\x06IDAT\x03\x00"  # an empty last block, which no other encoder gives a chunk of its own
_TEXTURE_HEADER = 1024
_FROM_LAST_IDAT = 30


def is_signed(data: bytes) -> bool:
    if data.startswith((b"\xabKTX", b"DDS ")):
        return b"atlaspack" in data[:_TEXTURE_HEADER]
    return data.startswith(PNG_SIGNATURE, _AFTER_HEADER) or data.endswith(
        (WEBP_SIGNATURE, WEBP_SIGNATURE + b"\0")
    )


def is_as_written(data: bytes) -> bool:
    """Whether no optimiser has been over the page. Some keep the signature."""
    return is_signed(data) and (data.startswith(b"RIFF") or data.startswith(_LAST_IDAT, -_FROM_LAST_IDAT))
