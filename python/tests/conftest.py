import contextlib
import os
import sys
from pathlib import Path

import pytest
from support import MAIL, SCRIPTS, need_java

import langseam

# Nothing is bound beyond loopback. The JVMs live too briefly for their optimising compiler to pay.
SPARK_DEFAULTS = """\
spark.master local[2]
spark.driver.host 127.0.0.1
spark.driver.bindAddress 127.0.0.1
spark.ui.enabled false
spark.ui.showConsoleProgress false
spark.sql.shuffle.partitions 2
spark.driver.extraJavaOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
spark.executor.extraJavaOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
"""


@pytest.fixture(scope="session")
def mails():
    return langseam.segment(MAIL, ["bg", "de"])


@pytest.fixture(scope="session")
def lines(mails):
    return [line for mail in mails for line in mail.text.splitlines() if line.strip()]


@pytest.fixture(scope="session")
def model():
    return langseam.train(MAIL, ["bg", "de"])


@pytest.fixture(scope="session")
def model_file(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "mail.model"
    model.save(path)
    return path


@pytest.fixture(scope="session")
def spark_settings(tmp_path_factory):
    """Sets up every Spark that the tests start, by `spark-submit` too, and gives a folder to work in."""
    need_java()
    import pyspark

    folder = tmp_path_factory.mktemp("spark")
    # Workers write below SPARK_HOME, so they get one that is not the installed package.
    for name in ["bin", "jars", "python"]:
        (folder / name).symlink_to(Path(pyspark.__file__).parent / name)
    (folder / "conf").mkdir()
    (folder / "conf" / "spark-defaults.conf").write_text(SPARK_DEFAULTS)
    [scala] = (folder / "jars").glob("scala-library-*.jar")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_HOME", str(folder))
        patch.setenv("SPARK_SCALA_VERSION", scala.name.removeprefix("scala-library-")[:4])
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_HOSTNAME", "localhost")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("PATH", str(SCRIPTS), prepend=os.pathsep)
        yield tmp_path_factory.mktemp("spark-work")


@pytest.fixture(scope="session")
def spark(spark_settings):
    """Two executors, each a process of its own. Relative paths stay those of the folder that it starts in."""
    from pyspark.sql import SparkSession

    with contextlib.chdir(spark_settings):
        session = SparkSession.builder.master("local-cluster[2,1,1024]").getOrCreate()
    yield session
    session.stop()
