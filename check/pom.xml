<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tenure</groupId>
    <artifactId>tenure</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tenure-check</artifactId>
  <description>Sets a live JVM, a recording or a GC log beside the textbook and the rules of HotSpot.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tenure</groupId>
      <artifactId>tenure-analysis</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tenure</groupId>
      <artifactId>tenure-inspector</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
