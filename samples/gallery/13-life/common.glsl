const int cellSize = 6;
