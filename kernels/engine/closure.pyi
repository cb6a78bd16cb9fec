STAGES: dict[str, int]
