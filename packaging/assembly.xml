<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>distribution</id>

  <files>
    <file>
      <source>${project.build.directory}/cubekeeper.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>packaging/rehearsal.yaml</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>packaging/bin/cubekeeper</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>packaging/bin/cubekeeper.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <fileSets>
    <!-- Config files by name, so that a developer's own settings and secrets cannot slip in. -->
    <fileSet>
      <directory>${project.basedir}</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/**</include>
        <include>config/*.example.yaml</include>
        <include>config/cubekeeper.schema.json</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>packaging/service</directory>
      <outputDirectory>service</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <!-- An empty folder. -->
    <fileSet>
      <directory>packaging</directory>
      <outputDirectory>drivers</outputDirectory>
      <excludes>
        <exclude>*/**</exclude>
      </excludes>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/windows-demo-${postgres.version}</directory>
      <outputDirectory>lib/demo</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <scope>runtime</scope>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <fileMode>0644</fileMode>
    </dependencySet>
    <!-- Read by a wildcard, so named without versions: a newer release overwrites them. -->
    <dependencySet>
      <scope>provided</scope>
      <outputDirectory>lib/demo</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
      <!-- In lib already. -->
      <excludes>
        <exclude>org.apache.commons:commons-lang3</exclude>
        <exclude>org.checkerframework:checker-qual</exclude>
        <exclude>org.postgresql:postgresql</exclude>
        <exclude>org.slf4j:slf4j-api</exclude>
      </excludes>
      <useProjectArtifact>false</useProjectArtifact>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
