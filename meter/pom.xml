<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tenure</groupId>
    <artifactId>tenure</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tenure-meter</artifactId>
  <description>Measures objects and stack frames from inside a JVM, on JDK 8 or later.</description>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- JSpecify's annotations name a Java 9 constant, which javac warns of when it compiles for 8. -->
          <failOnWarning>false</failOnWarning>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Main-Class>dev.tenure.meter.LayoutMain</Main-Class>
              <Premain-Class>dev.tenure.meter.LayoutMain</Premain-Class>
              <Add-Opens>java.base/java.lang java.base/jdk.internal.misc</Add-Opens>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
