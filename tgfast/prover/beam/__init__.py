"""The paper's beam search for auxiliary points, guided by language models."""
