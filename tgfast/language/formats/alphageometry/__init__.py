"""The languages of AlphaGeometry, Newclid and AlphaGeometry2."""
