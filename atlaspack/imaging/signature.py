"""The text in a page that says atlaspack wrote it, and that it is therefore safe to replace."""

PNG_SIGNATURE = b"Software\0atlaspack"
WEBP_SIGNATURE = (
    b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    b'<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:CreatorTool="atlaspack"/>'
    b"</rdf:RDF></x:xmpmeta>"
)
_AFTER_HEADER = 41  # PNG's magic number, IHDR, and the length and type of the chunk that holds the text


def is_signed(data: bytes) -> bool:
    return data.startswith(PNG_SIGNATURE, _AFTER_HEADER) or data.endswith(
        (WEBP_SIGNATURE, WEBP_SIGNATURE + b"\0")
    )
