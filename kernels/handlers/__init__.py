"""The paper's ten handlers, which group a figure's segments, angles, circles and triangles."""
