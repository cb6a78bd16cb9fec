"""GeoGebra's drawings, translated to the native language."""
