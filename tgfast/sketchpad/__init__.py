"""The sketchpad: a page that draws nothing by itself, and the server that computes for it.

The page holds the sketch and sends it with each request, so a worker can be ended at any time.
"""
