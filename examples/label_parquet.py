"""Learns the languages of a Parquet table on Spark, and writes the table with each text's spans."""

import argparse

from pyspark.sql import SparkSession

import langseam.spark

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("input")
parser.add_argument("output", help="a folder that does not exist yet")
parser.add_argument("--column", default="text", help="the column that holds the texts")
parser.add_argument("--languages", help="how many there are, or which, as in bg,de")
arguments = parser.parse_args()

spark = SparkSession.builder.appName("langseam").getOrCreate()
table = spark.read.parquet(arguments.input)
model = langseam.spark.train(table, arguments.column, arguments.languages)
print(model)
langseam.spark.segment(table, arguments.column, model).write.parquet(arguments.output)
spark.stop()
