"""Kings Cribbage played alone and in private: the lesson and the daily puzzle."""
