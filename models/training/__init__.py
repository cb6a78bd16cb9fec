"""Training with torch, and export to ONNX. Nothing that proves imports this."""
