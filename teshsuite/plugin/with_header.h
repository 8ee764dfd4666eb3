enum { ROOT = 0 };
