"""The mark by which a page is known as atlaspack's own, and so as safe to replace."""

PNG_MARK = b"Software\0atlaspack"
WEBP_MARK = (
    b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    b'<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:CreatorTool="atlaspack"/>'
    b"</rdf:RDF></x:xmpmeta>"
)
_AFTER_HEADER = 41  # the signature, IHDR, and the length and type of the chunk that holds the mark


def has_mark(data: bytes) -> bool:
    return data.startswith(PNG_MARK, _AFTER_HEADER) or data.endswith((WEBP_MARK, WEBP_MARK + b"\0"))
