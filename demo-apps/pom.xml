<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tenure</groupId>
    <artifactId>tenure</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tenure-demo-apps</artifactId>
  <description>Small programs, one lesson each, that run on JDK 8 or later with no dependency.</description>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <!-- The lab's programs do on purpose what a linter warns of: unused variables, finalizers, races. -->
    <errorprone.options>-XepExcludedPaths:.*/dev/tenure/demo/lab/.*</errorprone.options>
  </properties>

  <build>
    <resources>
      <!-- The lab prints the programs. -->
      <resource>
        <directory>src/main/java</directory>
        <includes>
          <include>dev/tenure/demo/lab/*.java</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
