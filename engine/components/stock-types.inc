/* One line for each `const DioType dio_NAME_type`, a base before what derives from it. */
DIO_STOCK_TYPE (transform)
